tern_scene: 1
entities:
  - SpacePart:
      title: 1.5 m tank, short
      dry_mass: 50
      height: 0.8
      radius: 0.75
      drag_area: 0.53
      toughness: 8
    SpaceTank: {capacity: 1000}
    TernModel: {asset: part-models/tank-1.5m-short}
    TernCollider: {shape: cylinder, radius: 0.75, length: 0.8}
