tern_save: 1
version: 0
game: Tern
resources:
  TernScenarioState: {running: fair, next: "", pending: false}
  Purse: {gold: 30, rent: 0}
  TernTime: {tick: 20, seconds: 0.3333333333333333, seed: 0, dt: 0.016666668}
  TernInput: {count: 2, slots: [{action: 17717563861755953737, player: 0, held: 0.85714287, fleeting: 0, state: {value: 0.85714287, down: true, pressed: false, released: false}}, {action: 14579170149489336647, player: 0, held: 0, fleeting: 0, state: {value: 0, down: false, pressed: true, released: true}}]}
  TernFog: {color: [0, 0, 0, 0], density: 0, start: 0, end: 0, thickness: 0, height: 0}
  TernSky: {image: null, rotation: 0, intensity: 1, clouds: 0.4, ground: [0, 0, 0, 0]}
  TernAmbient: {sky: [0, 0, 0, 0], ground: [0, 0, 0, 0], intensity: 1}
entities:
  - id: e9
    TernAnimation: {clip: Wave, blend_clip: "", blend: 0, time: 0.21666667, speed: 1, once: false, finished: false, step: 0.016666668, fades: [{clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}]}
    TernAnimationLayer:
      joint: ArmR
      weight: 1
      additive: false
      mask: []
    TernParent: {entity: e8}
    TernPose:
      nodes: []
      weights: []
      joints: []
      morphs: []
    feature(fair): {}
  - id: e21
    TernAnimation: {clip: Wave, blend_clip: "", blend: 0, time: 0.016666668, speed: 1, once: false, finished: false, step: 0.016666668, fades: [{clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}]}
    TernAnimationLayer:
      joint: ArmR
      weight: 1
      additive: false
      mask: []
    TernParent: {entity: e20}
    TernPose:
      nodes: []
      weights: []
      joints: []
      morphs: []
    feature(fair): {}
  - id: e517
    TernBody: {motion: TERN_MOTION_DYNAMIC, velocity: [0, -5.798498, 0], angular_velocity: [0, 0, 0], force: [0, 0, 0], torque: [0, 0, 0], gravity: [0, 0, 0], gravity_scale: 1, damping: 0, angular_damping: 0.05, locks: 0, continuous: false, gyroscopic: false, never_sleeps: false, asleep: false, teleport: false}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernTransform: {position: [-0.23150083, 1.0542666, 0.42857143], rotation: [0.020923655, -3.559035e-6, -0.016587814, 0.9996435], scale: [1, 1, 1]}
  - id: e520
    TernBody: {motion: TERN_MOTION_DYNAMIC, velocity: [0, -4.1635, 0], angular_velocity: [0, 0, 0], force: [0, 0, 0], torque: [0, 0, 0], gravity: [0, 0, 0], gravity_scale: 1, damping: 0, angular_damping: 0.05, locks: 0, continuous: false, gyroscopic: false, never_sleeps: false, asleep: false, teleport: false}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernTransform: {position: [0.108303666, 1.9631586, 0.85714287], rotation: [0.020921614, 0.0002474281, -0.016588416, 0.99964345], scale: [1, 1, 1]}
  - id: e7
    TernBody: {motion: TERN_MOTION_KINEMATIC, velocity: [0, 0, 0], angular_velocity: [0, 0, 0], force: [0, 0, 0], torque: [0, 0, 0], gravity: [0, 0, 0], gravity_scale: 1, damping: 0, angular_damping: 0.05, locks: 0, continuous: false, gyroscopic: false, never_sleeps: false, asleep: false, teleport: false}
    TernCharacter: {walk: [1, 0, 0.5], jump: false, crouch: false, radius: 0.3, height: 1.8, crouch_height: 1.1, step_height: 0.3, max_slope: 0.7853982, jump_height: 1.1, jump_grace: 0.1, acceleration: 40, air_acceleration: 10, mass: 80, strength: 800, velocity: [1, -2.1255004, 0.5], ground: {footing: TERN_FOOTING_AIR, body: null, collider: null, normal: [0, 0, 0], offset: [0, 0, 0], velocity: [0, 0, 0]}, air_time: 0.21666667, jumped: false, crouching: false, invalid: false}
    TernCollider: {shape: TERN_SHAPE_CAPSULE, size: [1, 1, 1], radius: 0.29000002, length: 1.1999999, offset: [0, 0.9, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernName: {text: rider}
    TernTransform: {position: [-1.8311585, 1.7697378, 2.0844214], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e772
    TernBody: {motion: TERN_MOTION_KINEMATIC, velocity: [0, 0, 0], angular_velocity: [0, 0, 0], force: [0, 0, 0], torque: [0, 0, 0], gravity: [0, 0, 0], gravity_scale: 1, damping: 0, angular_damping: 0.05, locks: 0, continuous: false, gyroscopic: false, never_sleeps: false, asleep: false, teleport: false}
    TernCharacter: {walk: [1, 0, 0.5], jump: false, crouch: false, radius: 0.3, height: 1.8, crouch_height: 1.1, step_height: 0.3, max_slope: 0.7853982, jump_height: 1.1, jump_grace: 0.1, acceleration: 40, air_acceleration: 10, mass: 80, strength: 800, velocity: [0.1490712, -0.16350001, 0.0745356], ground: {footing: TERN_FOOTING_AIR, body: null, collider: null, normal: [0, 0, 0], offset: [0, 0, 0], velocity: [0, 0, 0]}, air_time: 0.016666668, jumped: false, crouching: false, invalid: false}
    TernCollider: {shape: TERN_SHAPE_CAPSULE, size: [1, 1, 1], radius: 0.29000002, length: 1.1999999, offset: [0, 0.9, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernName: {text: rider}
    TernTransform: {position: [0.30248454, 2.9986374, 0.10124226], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e4
    TernCollider: {shape: TERN_SHAPE_BOX, size: [3, 3, 3], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: true, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernTransform: {position: [0, 1, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e1
    TernCollider: {shape: TERN_SHAPE_BOX, size: [20, 1, 20], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernTransform: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
  - id: e5
    TernBody: {motion: TERN_MOTION_DYNAMIC, velocity: [0, -2.1255004, 0], angular_velocity: [0, 0, 0], force: [0, 0, 0], torque: [0, 0, 0], gravity: [0, 0, 0], gravity_scale: 1, damping: 0, angular_damping: 0.05, locks: 0, continuous: false, gyroscopic: false, never_sleeps: false, asleep: false, teleport: false}
    TernCollider: {shape: TERN_SHAPE_HULL, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: TERN_CONE, nodes: "", points: [], heights: []}
    TernModel: {asset: TERN_CONE, tint: [255, 255, 255, 255], unlit: false}
    TernTransform: {position: [-3, 1.7520247, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e2
    TernBody: {motion: TERN_MOTION_DYNAMIC, velocity: [-0.32754952, -1.7817295, 3.868266e-8], angular_velocity: [-2.1595801e-7, 0, -1.8115873], force: [0, 0, 0], torque: [0, 0, 0], gravity: [0, 0, 0], gravity_scale: 1, damping: 0, angular_damping: 0.05, locks: 0, continuous: false, gyroscopic: false, never_sleeps: false, asleep: false, teleport: false}
    TernCollider: {shape: TERN_SHAPE_BOX, size: [1, 1, 1], radius: 0.5, length: 1, offset: [0, 0, 0], rotation: [0, 0, 0, 1], density: 1000, mass: 0, friction: 0.5, bounce: 0, layers: 1, mask: 4294967295, columns: 0, sensor: false, seamless: false, asset: null, nodes: "", points: [], heights: []}
    TernName: {text: swing}
    TernTransform: {position: [1.9782352, 1.7894964, 2.4020845e-9], rotation: [-1.26049935e-8, 9.082905e-11, -0.105794676, 0.99438804], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e0
    Walker: {x: 9, jumps: 2}
  - id: e3
    TernJoint: {kind: TERN_JOINT_HINGE, body: e2, other: null, anchor: [-1, 0, 0], axis: [0, 0, 1], other_anchor: [1, 2, 0], other_rotation: [0, -0.7071068, 0, 0.7071068], min: 0, max: 0, motor: TERN_MOTOR_OFF, motor_target: 0, motor_strength: 0, break_force: 0, break_torque: 0, position: -0.21198602, force: 4781.125, torque: 0.0005675966, limited: false, collides: false, broken: false}
    feature(fair): {}
  - id: e11
    Spark: {heat: 5.9221787, age: 10}
  - id: e12
    Spark: {heat: 4.9622126, age: 10}
  - id: e13
    Spark: {heat: 6.1629887, age: 10}
  - id: e15
    Spark: {heat: 0, age: 0}
  - id: e16
    Spark: {heat: 0, age: 0}
  - id: e17
    Spark: {heat: 0, age: 0}
  - id: e6
    TernAnimation: {clip: WalkForward, blend_clip: Run, blend: 0.3, time: 0.23636362, speed: 1, once: false, finished: false, step: 0.01818182, fades: [{clip: 5780497542234758227, blend_clip: 0, blend: 0, time: 0.21666667, speed: 1, step: 0.016666668, weight: 0.27777758, rate: 3.3333333, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}]}
    TernModel: {asset: robot.glb, tint: [255, 255, 255, 255], unlit: false}
    TernPose:
      nodes: []
      weights: []
      joints: []
      morphs: []
    TernRootMotion: {joint: "", vertical: false, turns: false, manual: false, moved: [-0.00045325002, 0, 0.00919192], turned: 0}
    TernTransform: {position: [5.0048203, 0.5, 5.064344], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e8
    TernAnimation: {clip: WalkForward, blend_clip: Run, blend: 0.3, time: 0.23636362, speed: 1, once: false, finished: false, step: 0.01818182, fades: [{clip: 6560611585076999157, blend_clip: 0, blend: 0, time: 0.21666667, speed: 1, step: 0.016666668, weight: 0.27777758, rate: 3.3333333, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}]}
    TernModel: {asset: robot.glb, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e7}
    TernPose:
      nodes: []
      weights: []
      joints: []
      morphs: []
    TernTransform: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e20
    TernAnimation: {clip: Idle, blend_clip: "", blend: 0, time: 0.016666668, speed: 1, once: false, finished: false, step: 0.016666668, fades: [{clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}, {clip: 0, blend_clip: 0, blend: 0, time: 0, speed: 0, step: 0, weight: 0, rate: 0, once: false}]}
    TernModel: {asset: robot.glb, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e772}
    TernPose:
      nodes: []
      weights: []
      joints: []
      morphs: []
    TernTransform: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e10
    TernAttachment: {joint: HandL, offset: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
    TernModel: {asset: TERN_SPHERE, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e8}
    TernTransform: {position: [0.2891476, 0.5808519, 0.26400626], rotation: [-0.31933782, -0.0523193, 0.07125507, 0.9435088], scale: [1, 1, 1]}
    feature(fair): {}
  - id: e22
    TernAttachment: {joint: HandL, offset: {position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1]}}
    TernModel: {asset: TERN_SPHERE, tint: [255, 255, 255, 255], unlit: false}
    TernParent: {entity: e20}
    TernTransform: {position: [0.28590775, 0.5515425, 0.022179076], rotation: [-0.09691696, -0.007035455, 0.07282895, 0.9925993], scale: [1, 1, 1]}
    feature(fair): {}
state:
  clock: 490
  pages: [0]
  free: [e1023-e773, e19, e771-e521, e18, e519-e518, e14, e516-e23]
  marks:
    - {of: TernParent, added: 1, changed: 1, entities: [e9]}
    - {of: TernParent, added: 460, changed: 460, entities: [e21]}
    - {of: TernBody, added: 1, changed: 484, entities: [e517]}
    - {of: TernBody, added: 460, changed: 484, entities: [e520]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e517]}
    - {of: TernCollider, added: 460, changed: 483, entities: [e520]}
    - {of: TernTransform, added: 1, changed: 484, entities: [e517]}
    - {of: TernTransform, added: 460, changed: 484, entities: [e520]}
    - {of: TernBody, added: 1, changed: 482, entities: [e7]}
    - {of: TernBody, added: 460, changed: 484, entities: [e772]}
    - {of: TernCollider, added: 1, changed: 482, entities: [e7]}
    - {of: TernCollider, added: 460, changed: 482, entities: [e772]}
    - {of: TernTransform, added: 1, changed: 485, entities: [e7]}
    - {of: TernTransform, added: 460, changed: 485, entities: [e772]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e4]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e4]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e1]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e1]}
    - {of: TernBody, added: 1, changed: 484, entities: [e5]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e5]}
    - {of: TernTransform, added: 1, changed: 484, entities: [e5]}
    - {of: TernBody, added: 1, changed: 484, entities: [e2]}
    - {of: TernCollider, added: 1, changed: 1, entities: [e2]}
    - {of: TernTransform, added: 1, changed: 484, entities: [e2]}
    - {of: TernTransform, added: 1, changed: 480, entities: [e6]}
    - {of: TernParent, added: 1, changed: 1, entities: [e8]}
    - {of: TernParent, added: 460, changed: 460, entities: [e20]}
    - {of: TernTransform, added: 1, changed: 1, entities: [e8]}
    - {of: TernTransform, added: 460, changed: 460, entities: [e20]}
    - {of: TernParent, added: 1, changed: 1, entities: [e10]}
    - {of: TernParent, added: 460, changed: 460, entities: [e22]}
    - {of: TernTransform, added: 1, changed: 481, entities: [e10]}
    - {of: TernTransform, added: 460, changed: 481, entities: [e22]}
  children: [e8-e10, e20-e22]
  owners:
    TernScenarioState: feature(clock)
    TernTime: feature(clock)
    TernInput: feature(input)
    TernFog: feature(scene)
    TernSky: feature(scene)
    TernAmbient: feature(scene)
  systems:
    scene/tree_transforms: {ran: 489, spawns: 0}
    scene/advance_animations: {ran: 479, spawns: 0}
    flicker: {ran: 455, spawns: 0}
    scene/moved_roots: {ran: 488, spawns: 0}
    toss: {ran: 457, spawns: 1}
    input/input: {ran: 452, spawns: 0}
    scene/attach_to_joints: {ran: 481, spawns: 0}
    physics/move_characters: {ran: 485, spawns: 0}
    physics/physics_sync: {ran: 483, spawns: 0}
    scene/age_emitters: {ran: 490, spawns: 0}
    collect: {ran: 456, spawns: 0}
    physics/physics_refresh: {ran: 450, spawns: 0}
    kindle: {ran: 454, spawns: 3}
    physics/physics_solve: {ran: 484, spawns: 0}
    scene/new_roots: {ran: 487, spawns: 0}
    fair/send_rider: {ran: 458, spawns: 1}
    physics/follow_targets: {ran: 486, spawns: 0}
  outside:
    state(physics): "0100000000000100000001000800000001000000010000000300000000000000c3f51cc100000000a22b5f752ed371f90100000001000000848fed934bb40415c616e372b213cf0900000000000000000000000000000000000000000000000000000000000000000000803f0000803f0000803f0000803f0200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f000020c1000000bf000020c1000020410000003f0000204100000000000000000200000001000000f1b1aaf6b327e5e0c616e372b213cf090000000000000000d036fd3f380ee53feb112531598d58b236bcc72ee1aad8bd37907e3f0000803f0000803f0000803f0000000092b4a7beb60fe4bf0924263316e267b40000000018e2e7bf0000000000000000000000000000000000000000000000000000000000000000000000000000803f00000000cdcc4c3d0000000000000000d036fd3f380ee53feb112531598d58b236bcc72ee1aad8bd37907e3f000000bf000000bf000000bf0000003f0000003f0000003f01000000000000000500000001000000fb3c41fc9bb740dac616e372b213cf090000000000000000000040c05842e03f000000000000000000000000000000000000803f0000803f0000803f0000803f0000000000000000330808c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f00000000cdcc4c3d0000000000000000000040c05842e03f000000000000000000000000000000000000803f000000bf000000bf000000bf0000003f0000003f0000003f010000000000000007000000010000001cfbc055f7a4f1e1c616e372b213cf0900000000000000008985ecbfeee2e63fa0de04400000000000000000000000000000803f0000803f0000803f0000803f010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f00000000cdcc4c3d00000000000000008985ecbfeee2e63fa0de04400000000000000000000000000000803fe27a94be00d7233ce27a94bee27a943eb81ee53fe27a943e01000000000000000400000001000000511dc664e474a882c616e372b213cf090000000000000000000000000000803f000000000000000000000000000000000000803f0000803f0000803f0000803f020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f000000000000000000000000000000000000803f0000c0bf0000c0bf0000c0bf0000c03f0000c03f0000c03f02000000000000000502000001000000ccd527ce2f5f0b12c616e372b213cf0900000000000000008e0e6dbe35f2863fb76ddb3e1668ab3cc1d76eb62be387bca3e87f3f0000803f0000803f0000803f00000000000000004c8db9c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f00000000cdcc4c3d00000000000000008e0e6dbe35f2863fb76ddb3e1668ab3cc1d76eb62be387bca3e87f3f000000bf000000bf000000bf0000003f0000003f0000003f010000000000000008020000010000006514de082212e1eec616e372b213cf09000000000000000050cedd3dc848fb3fb76d5b3fce63ab3c3db981396ee487bca2e87f3f0000803f0000803f0000803f0000000000000000643b85c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f00000000cdcc4c3d000000000000000050cedd3dc848fb3fb76d5b3fce63ab3c3db981396ee487bca2e87f3f000000bf000000bf000000bf0000003f0000003f0000003f0100000000000000040300000100000045510dedb689fb65c616e372b213cf0900000000000000009a99993e00004040cdcccc3d0000000000000000000000000000803f0000803f0000803f0000803f010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000803f00000000cdcc4c3d00000000000000009a99993e00004040cdcccc3d0000000000000000000000000000803fe27a94be00d7233ce27a94bee27a943eb81ee53fe27a943e010000000000000003000000010000000100000001000000ffffffff000080bf000000000000000000000000f40435bf00000000f404353f0000803f000000400000000000000000f40435bf00000000f404353f000000000000000000000000000000000000000000000000000000000502000001000000080200000100000005020000010000000802000001000000040000000100000002000000010000000400000001000000050200000100000004000000010000000802000001000000078988883c00000000c3f51cc100000000060000000100000001d036fd3f380ee53feb112531598d58b236bcc72ee1aad8bd37907e3f92b4a7beb60fe4bf0924263316e267b40000000018e2e7bf000000000000000000000000000000000000000000000000d036fd3f380ee53feb1125310000000007e41d40fe96d73fe8807a3100000000d036fd3f380ee53f0000003f0000000000000000010200000001000040c05842c03f109f30300000000000000000000000000000803f00000000330808c000000000000000000000000000000000000000000000000000000000000000000000000000000000000040c05842c03f109f303000000000000020c05842c03f109f303000000000000040c05842c03f0000003f00000000000000000103000000018985ecbfeee2e63fa0de04400000000000000000000000000000803fefff7f3f07acf0bf6f00003f0000000000000000000000000000000000000000000000000000000000000000000000008985ecbfeee2e63fa0de0440000000008985ecbf3a672c40a0de0440000000008985ecbfeee2e63ffc6d174000000000000000000105000000018e0e6dbe35f2863fb76ddb3e1668ab3cc1d76eb62be387bca3e87f3f000000004c8db9c0000000000000000000000000000000000000000000000000000000000000000000000000000000008e0e6dbe35f2863fb76ddb3e00000000a854893ed9d2843fb040db3e00000000796a6dbed444843f2a9a6d3f000000000000000001060000000150cedd3dc848fb3fb76d5b3fce63ab3c3db981396ee487bca2e87f3f00000000643b85c00000000000000000000000000000000000000000000000000000000000000000000000000000000050cedd3dc848fb3fb76d5b3f00000000c0a71b3f9329f93fc3465b3f00000000089add3d559bf83f83a8ad3f00000000000000000107000000009a99993e00004040cdcccc3d0000000000000000000000000000803f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009a99993e00004040cdcccc3d000000009a99993ec2f57840cdcccc3d000000009a99993e0000404015aec73e000000000000000001010000000500000006000000dbfaad3edc08513fb76ddb3e0000000000000000000000000100000005000000ffffffff06000000ffffffff0400000000000000803f000000000000003f0000003fffffff3e4a0a243e000000bf2049923d0000000000000000000000004a0a24be0000003f0000003f000000bf000000bf2849923d0000000000000000000000004a0a24be0000003f244992bd000000bf000000bf000000bf000000000000000000000000ffffff3e0000003f244992bd480a243e000000bf000000bf00000000000000000000000000000000010000000087070d37579a91b64cae8dc217f411425c300d3700000000000000000000000000000000"
  absent: []
types:
  TernAnimation: [clip, blend_clip, blend, time, speed, once, finished, step, fades]
  TernClipFade: [clip, blend_clip, blend, time, speed, step, weight, rate, once]
  TernAnimationLayer: [joint, weight, additive, mask]
  TernJointWeight: [joint, weight]
  TernParent: [entity]
  TernPose: [nodes, weights, joints, morphs]
  TernTransform: [position, rotation, scale]
  TernJointPose: [joint, mode, transform]
  TernPoseMode: []
  TernMorphWeight: [morph, weight]
  feature(fair): []
  TernBody: [motion, velocity, angular_velocity, force, torque, gravity, gravity_scale, damping, angular_damping, locks, continuous, gyroscopic, never_sleeps, asleep, teleport]
  TernMotion: []
  TernCollider: [shape, size, radius, length, offset, rotation, density, mass, friction, bounce, layers, mask, columns, sensor, seamless, asset, nodes, points, heights]
  TernShape: []
  TernAsset: [id]
  TernCharacter: [walk, jump, crouch, radius, height, crouch_height, step_height, max_slope, jump_height, jump_grace, acceleration, air_acceleration, mass, strength, velocity, ground, air_time, jumped, crouching, invalid]
  TernGround: [footing, body, collider, normal, offset, velocity]
  TernFooting: []
  TernName: [text]
  TernModel: [asset, tint, unlit]
  Walker: [x, jumps]
  TernJoint: [kind, body, other, anchor, axis, other_anchor, other_rotation, min, max, motor, motor_target, motor_strength, break_force, break_torque, position, force, torque, limited, collides, broken]
  TernJointKind: []
  TernMotor: []
  Spark: [heat, age]
  TernRootMotion: [joint, vertical, turns, manual, moved, turned]
  TernAttachment: [joint, offset]
  TernScenarioState: [running, next, pending]
  feature(clock): []
  Purse: [gold, rent]
  TernTime: [tick, seconds, seed, dt]
  TernInput: [count, slots]
  TernActionSlot: [action, player, held, fleeting, state]
  TernAction: [value, down, pressed, released]
  feature(input): []
  TernFog: [color, density, start, end, thickness, height]
  feature(scene): []
  TernSky: [image, rotation, intensity, clouds, ground]
  TernAmbient: [sky, ground, intensity]
  state(physics): []
end: true
