include(rollback.cmake)
