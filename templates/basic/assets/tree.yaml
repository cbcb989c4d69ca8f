entities:
  - name: trunk
    TernTransform: {position: [0, 0.6, 0], scale: [0.35, 1.2, 0.35]}
    TernModel: {asset: TERN_CYLINDER, tint: "#8a5a3a"}
  - name: crown
    TernTransform: {position: [0, 1.9, 0], scale: [1.7, 1.9, 1.7]}
    TernModel: {asset: TERN_SPHERE, tint: "#3f9a52"}
