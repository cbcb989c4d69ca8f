# cmake -DCOMMAND=program;arguments [-DEXPECT=regex] -P TernExpect.cmake
# Checks both the exit status and the output; ctest's PASS_REGULAR_EXPRESSION ignores the status.
list(REMOVE_ITEM COMMAND "")
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
message("${output}")
if(NOT status EQUAL 0)
    message(FATAL_ERROR "The program ended with: ${status}")
elseif(NOT "${EXPECT}" STREQUAL "" AND NOT output MATCHES "${EXPECT}")
    message(FATAL_ERROR "The output does not match: ${EXPECT}")
endif()
