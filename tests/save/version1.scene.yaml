tern_scene: 1
version: 0
resources:
  Storm: {force: 8}
entities:
  - name: Gull
    Vessel: {rig: sloop, hp: 40, tow: dinghy}
    children:
      - id: dinghy
        Lamp:
        disabled: [Lamp]
