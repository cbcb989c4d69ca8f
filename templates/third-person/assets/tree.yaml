entities:
  - name: tree
    children:
      - name: trunk
        TernTransform: {position: [0, 0.8, 0], scale: [0.35, 1.6, 0.35]}
        TernModel: {asset: TERN_CYLINDER, tint: "#8a5a3a"}
        TernCollider:
      - name: crown
        TernTransform: {position: [0, 2.6, 0], scale: 2}
        TernModel: {asset: TERN_SPHERE, tint: "#3f9a52"}
        TernCollider:
