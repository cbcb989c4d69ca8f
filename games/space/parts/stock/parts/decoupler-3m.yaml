tern_scene: 1
entities:
  - SpacePart:
      title: 3 m decoupler
      dry_mass: 100
      height: 0.3
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceDecoupler: {impulse: 3000}
    TernModel: {asset: part-models/decoupler-3m}
    TernCollider: {shape: cylinder, radius: 1.5, length: 0.3}
    children:
      - SpaceShroud:
        TernTransform: {position: [0, 0.15, 0]}
        TernModel: {asset: part-models/shroud-3m}
