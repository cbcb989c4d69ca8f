tern_scene: 1
entities:
  - SpacePart:
      title: Probe core
      dry_mass: 120
      height: 0.5
      radius: 0.75
      drag_area: 0.53
      toughness: 8
    SpaceHelm: {torque: 2000}
    TernModel: {asset: part-models/probe-core}
    TernCollider: {shape: cylinder, radius: 0.75, length: 0.5}
