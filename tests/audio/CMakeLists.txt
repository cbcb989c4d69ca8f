tern_test(audio SOURCES main.c test_effects.c test_time.c test_tracks.c ../io/packers.c LINKS tern::tern)
# It runs in real time.
tern_test(audio_card SOURCES test_card.c LINKS tern::tern LABELS threads slow)
