foreach(part level world lara explorer view)
    include(${part}.cmake)
endforeach()
