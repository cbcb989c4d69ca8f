tern_scene: 1
entities:
  - SpacePart:
      title: Ballast
      dry_mass: 3500
      height: 1
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    TernModel: {asset: part-models/ballast}
    TernCollider: {shape: cylinder, radius: 1.5, length: 1}
