foreach(part level world lara explorer view things creatures arms flow menu import race)
    include(${part}.cmake)
endforeach()
