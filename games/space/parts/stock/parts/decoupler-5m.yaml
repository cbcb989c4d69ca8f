tern_scene: 1
entities:
  - SpacePart:
      title: 5 m decoupler
      dry_mass: 400
      height: 0.5
      radius: 2.5
      drag_area: 5.9
      toughness: 8
    SpaceDecoupler: {impulse: 30000}
    TernModel: {asset: part-models/decoupler-5m}
    TernCollider: {shape: cylinder, radius: 2.5, length: 0.5}
    children:
      - SpaceShroud:
        TernTransform: {position: [0, 0.25, 0]}
        TernModel: {asset: part-models/shroud-5m}
