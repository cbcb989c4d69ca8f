include(support/support.cmake)
