# A scene. `tern view examples/yard/yard.yaml` shows it, and leaves out Spin, which is the game's own.
entities:
  - TernCamera: {look_at: [0, 0.6, 0]}
    TernTransform: {position: [4, 3.5, 7]}
  - TernSun: {direction: [-1, -2, -1]}
  - name: ground
    TernTransform: {scale: 12}
    TernModel: {asset: TERN_PLANE, tint: "#7d9a5c"}

  - name: west
    prefab: turret.yaml
    TernTransform: {position: [-2.5, 0, 0]}
  - name: east
    prefab: turret.yaml
    TernTransform: {position: [2.5, 0, 0]}
    overrides:
      head:
        TernModel: {tint: "#3c78d0"}
        Spin: {speed: -2}
