tern_scene: 1
entities:
  - SpacePart:
      title: Side decoupler
      dry_mass: 100
      height: 2.4
      radius: 0.4
      mounting: side
      toughness: 8
    SpaceDecoupler: {impulse: 25000}
    TernModel: {asset: part-models/decoupler-side}
    TernCollider: {shape: box, size: [0.3, 2.4, 0.5], offset: [0.2, 0, 0]}
