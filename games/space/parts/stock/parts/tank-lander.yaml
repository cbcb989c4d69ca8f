tern_scene: 1
entities:
  - SpacePart:
      title: Lander tank
      dry_mass: 500
      height: 1.5
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceTank: {capacity: 6500}
    TernModel: {asset: part-models/tank-lander}
    TernCollider: {shape: cylinder, radius: 1.5, length: 1.5}
