tern_scene: 1
entities:
  - SpacePart:
      title: 3 m tank, short
      dry_mass: 450
      height: 1.6
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceTank: {capacity: 7500}
    TernModel: {asset: part-models/tank-3m-short}
    TernCollider: {shape: cylinder, radius: 1.5, length: 1.6}
