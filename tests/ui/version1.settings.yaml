version: 1
settings:
  fullscreen: true
  vsync: false
  width: 1600
  height: 900
  quality: TERN_QUALITY_MEDIUM
  antialiasing: TERN_ANTIALIASING_FXAA
  shadows: TERN_OFF
  ambient_occlusion: TERN_ON
  bloom: TERN_UNSET
  volume: 0.5
  volumes: [1, 0.25, 1, 1, 0]
  language: de
  text_size: 1.5
  field_of_view: 1.25
  rumble: 0.5
  subtitles: false
  shake: false
