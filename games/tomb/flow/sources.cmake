target_sources(tern_tomb_game PRIVATE flow/choose.c flow/cues.c flow/cutscene.c flow/files.c flow/script.c
    flow/sequence.c flow/slots.c flow/steps.c flow/title.c flow/usher.c)
tern_embed(tern_tomb_game SYMBOL tomb_scripts BASE flow/scripts FILES common.lua expansion.lua original.lua own.lua)
