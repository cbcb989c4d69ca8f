# What never moves. A change shows in the next new world: press Ctrl+F5 in `tern dev`.
entities:
  - name: camera
    TernTransform: {position: [0, 12, 15.5]}
    TernCamera: {look_at: [0, 0, 1.8], background: "#9fd4f5"}
  - name: sun
    TernSun: {direction: [-2, -3, -1]}
  - name: sea
    TernTransform: {position: [0, -1, 0], scale: [400, 1, 400]}
    TernModel: {asset: TERN_CUBE, tint: "#3fa9d8"}
  - name: sand
    TernTransform: {position: [0, -0.7, 0], scale: [20, 1, 20]}
    TernModel: {asset: TERN_CYLINDER, tint: "#f2dca2"}
  - name: grass
    TernTransform: {position: [0, -0.5, 0], scale: [16, 1, 16]}
    TernModel: {asset: TERN_CYLINDER, tint: "#7cc35a"}
  - {name: tree1, prefab: tree.yaml, TernTransform: {position: [-8.5, -0.2, -3.1], scale: [1, 1, 1]}}
  - {name: tree2, prefab: tree.yaml, TernTransform: {position: [-6.7, -0.2, -6.0], scale: [1.3, 1.3, 1.3]}}
  - {name: tree3, prefab: tree.yaml, TernTransform: {position: [-4.5, -0.2, -7.8], scale: [0.85, 0.85, 0.85]}}
  - {name: tree4, prefab: tree.yaml, TernTransform: {position: [4.5, -0.2, -7.8], scale: [1.15, 1.15, 1.15]}}
  - {name: tree5, prefab: tree.yaml, TernTransform: {position: [7.4, -0.2, -5.2], scale: [0.9, 0.9, 0.9]}}
  - {name: tree6, prefab: tree.yaml, TernTransform: {position: [8.9, -0.2, 1.6], scale: [1, 1, 1]}}
  - {name: tree7, prefab: tree.yaml, TernTransform: {position: [-8.5, -0.2, 3.1], scale: [0.8, 0.8, 0.8]}}
