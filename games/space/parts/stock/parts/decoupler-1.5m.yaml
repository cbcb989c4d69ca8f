tern_scene: 1
entities:
  - SpacePart:
      title: 1.5 m decoupler
      dry_mass: 30
      height: 0.2
      radius: 0.75
      drag_area: 0.53
      toughness: 8
    SpaceDecoupler: {impulse: 800}
    TernModel: {asset: part-models/decoupler-1.5m}
    TernCollider: {shape: cylinder, radius: 0.75, length: 0.2}
    children:
      - SpaceShroud:
        TernTransform: {position: [0, 0.1, 0]}
        TernModel: {asset: part-models/shroud-1.5m}
