tern_scene: 1
entities:
  - SpacePart:
      title: 3 m tank, giant
      dry_mass: 4000
      height: 15
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceTank: {capacity: 80000}
    TernModel: {asset: part-models/tank-3m-giant}
    TernCollider: {shape: cylinder, radius: 1.5, length: 15}
