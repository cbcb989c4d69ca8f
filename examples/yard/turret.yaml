# A prefab: its one top entity is the root.
entities:
  - TernTransform: {}
    children:
      - name: base
        TernTransform: {position: [0, 0.4, 0], scale: [1.2, 0.8, 1.2]}
        TernModel: {asset: TERN_CYLINDER, tint: "#8a8f98"}
      - name: head
        TernTransform: {position: [0, 1, 0]}
        TernModel: {asset: TERN_SPHERE, tint: "#d0533c"}
        Spin: {speed: 0.8}
        children:
          - name: barrel
            TernTransform: {position: [0, 0.2, 0.7], rotation: {degrees: [80, 0, 0]}, scale: [0.2, 1, 0.2]}
            TernModel: {asset: TERN_CYLINDER, tint: "#30343c"}
