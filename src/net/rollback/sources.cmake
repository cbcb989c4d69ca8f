foreach(name client feature host pace players sieve smoothing timeline wire witness)
    target_sources(tern_net PRIVATE rollback/${name}.c)
endforeach()
