# The way leads along -Z. After a change, choose "Start again" in the game's menu.
entities:
  - name: hero
    Hero:
    TernCharacter: {height: 1.6, jump_height: 1.3}
    TernModel: {asset: robot.glb}
    TernTransform: {rotation: {degrees: [0, 180, 0]}}
  - name: camera
    TernFollow: {target: hero, distance: 6, pitch: -0.25}
  - name: sun
    TernSun: {direction: [-2, -4, -1.5]}
  - name: sea
    Hazard:
    TernTransform: {position: [0, -5, 0], scale: [12000, 6, 12000]}
    TernModel: {asset: TERN_CUBE, tint: "#2f8fc8"}
    TernCollider: {sensor: true}

  # The start, and a ramp that rises 2 m in 8.
  - {prefab: island.yaml, TernTransform: {scale: [12, 1, 10]}}
  - {prefab: tree.yaml, TernTransform: {position: [-4.5, 0, -3.5]}}
  - {prefab: tree.yaml, TernTransform: {position: [4.8, 0, -2], scale: 0.8}}
  - name: ramp
    TernTransform: {position: [0, 0.85, -9.04], rotation: {degrees: [14.04, 0, 0]}, scale: [3, 0.3, 8.25]}
    TernModel: {asset: TERN_CUBE, tint: "#d9b77c"}
    TernCollider:
  - {prefab: coin.yaml, TernTransform: {position: [0, 1.4, -7]}}
  - {prefab: coin.yaml, TernTransform: {position: [0, 2.4, -11]}}

  # Mines.
  - {prefab: island.yaml, TernTransform: {position: [0, 2, -18], scale: [10, 1, 10]}}
  - {prefab: mine.yaml, TernTransform: {position: [-3.5, 2.6, -16.5]}}
  - {prefab: mine.yaml, TernTransform: {position: [3.5, 2.6, -19.5]}, Shuttle: {travel: [-7, 0, 0]}}
  - {prefab: coin.yaml, TernTransform: {position: [-3.5, 2.9, -18]}}
  - {prefab: coin.yaml, TernTransform: {position: [0, 2.9, -18]}}
  - {prefab: coin.yaml, TernTransform: {position: [3.5, 2.9, -18]}}

  - name: ferry
    Shuttle: {travel: [0, 0, -7], period: 8}
    TernTransform: {position: [0, 1.8, -24.5], scale: [3, 0.4, 3]}
    TernModel: {asset: TERN_CUBE, tint: "#f08c3c"}
    TernBody: {motion: TERN_MOTION_KINEMATIC}
    TernCollider:
  - {prefab: coin.yaml, TernTransform: {position: [0, 2.9, -28]}}

  - {prefab: island.yaml, TernTransform: {position: [0, 2, -36], scale: [8, 1, 6]}}
  - {prefab: tree.yaml, TernTransform: {position: [3, 2, -37.5]}}
  - name: checkpoint
    Checkpoint:
    TernTransform: {position: [0, 2, -36], scale: [2.5, 0.1, 2.5]}
    TernModel: {asset: TERN_CYLINDER, tint: "#9fe8ff"}
    TernCollider: {sensor: true}
  - name: lift
    Shuttle: {travel: [0, 3, 0], period: 6}
    TernTransform: {position: [0, 1.8, -40.5], scale: [3, 0.4, 3]}
    TernModel: {asset: TERN_CUBE, tint: "#f08c3c"}
    TernBody: {motion: TERN_MOTION_KINEMATIC}
    TernCollider:

  # A gap that takes a running jump, and the goal.
  - {prefab: island.yaml, TernTransform: {position: [0, 5, -44.5], scale: [4, 1, 5]}}
  - {prefab: coin.yaml, TernTransform: {position: [0, 7, -49]}}
  - {prefab: island.yaml, TernTransform: {position: [0, 5, -55], scale: [9, 1, 8]}}
  - {prefab: tree.yaml, TernTransform: {position: [-3.2, 5, -57.5], scale: 1.2}}
  - name: flag
    Goal:
    TernTransform: {position: [0, 5, -57]}
    TernCollider: {shape: TERN_SHAPE_SPHERE, radius: 1.2, sensor: true}
    children:
      - TernTransform: {position: [0, 2, 0], scale: [0.12, 4, 0.12]}
        TernModel: {asset: TERN_CYLINDER, tint: "#f0f0f0"}
      - TernTransform: {position: [0.85, 3.4, 0], scale: [1.6, 1, 0.04]}
        TernModel: {asset: TERN_CUBE, tint: "#ff4060"}
