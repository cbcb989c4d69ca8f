tern_scene: 1
entities:
  - SpacePart:
      title: RCS block
      dry_mass: 20
      height: 0.6
      radius: 0.3
      mounting: side
      toughness: 8
    TernModel: {asset: part-models/rcs-block}
    TernCollider: {shape: box, size: [0.28, 0.3, 0.3], offset: [0.15, 0, 0]}
    children:
      - TernTransform: {position: [0.18, -0.3, 0]}
        SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06}
        SpaceRcs:
      - TernTransform: {position: [0.18, 0.3, 0], rotation: {degrees: [180, 0, 0]}}
        SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06}
        SpaceRcs:
      - TernTransform: {position: [0.18, 0, -0.3], rotation: {degrees: [90, 0, 0]}}
        SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06}
        SpaceRcs:
      - TernTransform: {position: [0.18, 0, 0.3], rotation: {degrees: [-90, 0, 0]}}
        SpaceThruster: {thrust: 1000, isp: 280, radius: 0.06}
        SpaceRcs:
