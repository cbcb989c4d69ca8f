# tern_embed(TARGET SYMBOL name [BASE folder] FILES ...)
# Compiles files into TARGET as `const TernEmbeddedFile name[]`, which ends with a null path. Each file is known by
# its path relative to BASE (default: the current source folder).

if(CMAKE_SCRIPT_MODE_FILE)
    set(arrays "")
    set(rows "")
    set(index 0)
    string(REPLACE "|" ";" FILES "${FILES}")
    string(REPEAT "0x..," 24 line)
    foreach(file IN LISTS FILES)
        file(READ "${BASE}/${file}" hex HEX)
        file(SIZE "${BASE}/${file}" size)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
        string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
        string(APPEND arrays "static const unsigned char file${index}[] = {\n${bytes}0};\n")
        string(APPEND rows "    {\"${file}\", file${index}, ${size}},\n")
        math(EXPR index "${index} + 1")
    endforeach()
    file(WRITE "${OUTPUT}"
        "#include <tern/core.h>\n${arrays}const TernEmbeddedFile ${SYMBOL}[] = {\n${rows}    {0, 0, 0},\n};\n")
    return()
endif()

function(tern_embed target)
    cmake_parse_arguments(ARG "" "SYMBOL;BASE" "FILES" ${ARGN})
    get_filename_component(base "${ARG_BASE}" ABSOLUTE)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}.embedded/${ARG_SYMBOL}.c")
    list(TRANSFORM ARG_FILES PREPEND "${base}/" OUTPUT_VARIABLE inputs)
    list(JOIN ARG_FILES "|" names)
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${ARG_SYMBOL}" "-DBASE=${base}" "-DFILES=${names}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${inputs} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${ARG_SYMBOL}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
