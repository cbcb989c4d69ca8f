entities:
  - name: mine
    Hazard:
    Shuttle: {travel: [7, 0, 0], period: 4}
    TernBody: {motion: TERN_MOTION_KINEMATIC, angular_velocity: [0, 4, 0]}
    TernCollider: {shape: TERN_SHAPE_SPHERE, sensor: true}
    children:
      - TernModel: {asset: TERN_SPHERE}
        TernMaterial: {color: "#e02838", emissive: "#901020", roughness: 0.3}
      - TernTransform: {scale: [1.5, 0.08, 0.2]}
        TernModel: {asset: TERN_CUBE, tint: "#30343c"}
      - TernTransform: {scale: [0.2, 0.08, 1.5]}
        TernModel: {asset: TERN_CUBE, tint: "#30343c"}
