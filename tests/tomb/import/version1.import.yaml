version: 1
kind: expansion
title: "Tomb Raider: Unfinished Business"
source: /media/cdrom
levels: 4
cutscenes: 0
films: 1
tracks: 10
textures: 0
missing:
  - "music tracks: 3-4, 6-12, 14-21"
notes:
  - "DATA/MINE.PHD: left out: it is no part of this game"
