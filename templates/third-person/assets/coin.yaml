entities:
  - name: coin
    Coin:
    TernCollider: {shape: TERN_SHAPE_SPHERE, sensor: true}
    children:
      - TernTransform: {rotation: {degrees: [90, 0, 0]}, scale: [0.6, 0.1, 0.6]}
        TernModel: {asset: TERN_CYLINDER}
        TernMaterial: {color: "#ffc83c", emissive: "#a06400", metallic: 0.6, roughness: 0.3}
