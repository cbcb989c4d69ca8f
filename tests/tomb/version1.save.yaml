tern_save: 1
version: 0
game: Tern Tomb
resources:
  TombCamera: {eye: {x: {value: 4917}, y: {value: 978}, z: {value: 35018}}, target: {x: {value: 5000}, y: {value: 967}, z: {value: 35742}}, room: 14, cut: false, mode: TOMB_CHASE_CAMERA, wish: {mode: TOMB_CHASE_CAMERA, angle: {value: 0}, elevation: {value: 0}, distance: {value: 0}, centered: false}, shake: {value: 0}, shot: {spot: -1, item: 12, left: {value: -1}, divisor: 1, heavy: false}, used_spots: [], last_spot: -1, named: false, look_at: -1, looked_at: -1, gaze: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, on_item: false, placed: true, steady_eye: {x: {value: 4917}, y: {value: 978}, z: {value: 35018}}, steady_target: {x: {value: 5000}, y: {value: 967}, z: {value: 35742}}, steady_room: 14}
  TombPlan: {level: {file: the temple, hash: 1}, moved: false, room: 0, position: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, yaw: {value: 0}}
  TernScenarioState: {running: level, next: "", pending: false}
  TernTime: {tick: 6458, seconds: 215.26666666666668, seed: 0, dt: 0.033333335}
  TernInput: {count: 0, slots: []}
  TombState:
    level: {file: the temple, hash: 1}
    items: [e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13]
    slots:
      - {room: 0, alternate: -1}
      - {room: 1, alternate: -1}
      - {room: 2, alternate: -1}
      - {room: 3, alternate: -1}
      - {room: 4, alternate: -1}
      - {room: 5, alternate: -1}
      - {room: 6, alternate: -1}
      - {room: 7, alternate: -1}
      - {room: 8, alternate: -1}
      - {room: 9, alternate: -1}
      - {room: 10, alternate: -1}
      - {room: 11, alternate: -1}
      - {room: 13, alternate: 13}
      - {room: 12, alternate: -1}
      - {room: 14, alternate: -1}
      - {room: 15, alternate: -1}
      - {room: 16, alternate: -1}
    patches:
      - {item: 3, room: 7, x: 25, z: 30, rise: {value: 1024}, wall: false}
    carried: [94]
    lara: 0
    keys: 0
    last_keys: 0
    random: 1650445147
    flipped: true
    secrets: 1
    finished: false
    time: {value: 6458}
    flips:
      - {bits: 31, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
      - {bits: 0, spent: false}
    tracks: []
    track: 0
    farewell: {value: 0}
    effect: -1
    effect_time: {value: 119}
    sink: -1
  TernFog: {color: [0, 0, 0, 0], density: 0, start: 0, end: 0, thickness: 0, height: 0}
  TombLara: {medium: TOMB_ON_LAND, hands: TOMB_HANDS_FREE, air: {value: 1800}, turn_rate: {value: 0}, move_angle: {value: -2022}, downhill: {value: -32768}, head: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, torso: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, old: {x: {value: 5000}, y: {value: 1536}, z: {value: 35742}}, leap: {value: 0}, dive_count: {value: 0}, dead_for: {value: 0}, looking: false}
  TernSky: {image: null, rotation: 0, intensity: 1, clouds: 0.4, ground: [0, 0, 0, 0]}
  TernAmbient: {sky: [0, 0, 0, 0], ground: [0, 0, 0, 0], intensity: 1}
entities:
  - id: e0
    TombItem: {index: 0, type: 0, status: TOMB_IDLE, room: 14, position: {x: {value: 5000}, y: {value: 1536}, z: {value: 35742}}, rotation: {x: {value: 0}, y: {value: -2022}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 103, frame: 2106, state: 2, goal: 2, queued: 0, health: {value: 1000}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e1
    TombItem: {index: 1, type: 58, status: TOMB_RUNNING, room: 3, position: {x: {value: 18944}, y: {value: 0}, z: {value: 14848}}, rotation: {x: {value: 0}, y: {value: -16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 166, frame: 32, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: true, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e2
    TombItem: {index: 2, type: 55, status: TOMB_IDLE, room: 2, position: {x: {value: 13824}, y: {value: -3584}, z: {value: 23040}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 181, frame: 45, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e3
    TombItem: {index: 3, type: 48, status: TOMB_IDLE, room: 7, position: {x: {value: 26112}, y: {value: 0}, z: {value: 31232}}, rotation: {x: {value: 0}, y: {value: 16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 187, frame: 0, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e4
    TombItem: {index: 4, type: 57, status: TOMB_RUNNING, room: 8, position: {x: {value: 22016}, y: {value: 0}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 162, frame: 32, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: true, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e5
    TombItem: {index: 5, type: 94, status: TOMB_HIDDEN, room: 9, position: {x: {value: 26112}, y: {value: -2560}, z: {value: 34304}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: -1, frame: -1, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: true, seen: false}
    feature(tomb_level): {}
  - id: e6
    TombItem: {index: 6, type: 69, status: TOMB_IDLE, room: 10, position: {x: {value: 16896}, y: {value: 0}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 177, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e7
    TombItem: {index: 7, type: 68, status: TOMB_IDLE, room: 10, position: {x: {value: 15872}, y: {value: 256}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 176, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e8
    TombItem: {index: 8, type: 69, status: TOMB_IDLE, room: 10, position: {x: {value: 14848}, y: {value: 0}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: -32768}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 177, frame: 0, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 0, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e9
    TombItem: {index: 9, type: 35, status: TOMB_FINISHED, room: 10, position: {x: {value: 12800}, y: {value: 768}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 200, frame: 54, state: 3, goal: 3, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e10
    TombItem: {index: 10, type: 35, status: TOMB_FINISHED, room: 10, position: {x: {value: 11776}, y: {value: 768}, z: {value: 28160}}, rotation: {x: {value: 0}, y: {value: 16384}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 200, frame: 54, state: 3, goal: 3, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e11
    TombItem: {index: 11, type: 55, status: TOMB_IDLE, room: 11, position: {x: {value: 4608}, y: {value: 0}, z: {value: 27136}}, rotation: {x: {value: 0}, y: {value: -32768}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 181, frame: 45, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e12
    TombItem: {index: 12, type: 65, status: TOMB_RUNNING, room: 11, position: {x: {value: 4608}, y: {value: 0}, z: {value: 35328}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 170, frame: 14, state: 1, goal: 1, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: true, gone: false, seen: false}
    feature(tomb_level): {}
  - id: e13
    TombItem: {index: 13, type: 55, status: TOMB_IDLE, room: 11, position: {x: {value: 2560}, y: {value: 0}, z: {value: 37376}}, rotation: {x: {value: 0}, y: {value: 0}, z: {value: 0}}, speed: {value: 0}, fall_speed: {value: 0}, airborne: false, animation: 181, frame: 45, state: 0, goal: 0, queued: 0, health: {value: 0}, timer: {value: 0}, bits: 31, reversed: false, spent: false, shade: -1, hidden_meshes: 0, touching: 0, armed_meshes: 0, stepped: false, gone: false, seen: false}
    feature(tomb_level): {}
state:
  clock: 129162
  pages: [0]
  free: [e1023-e14]
  children: []
  owners:
    TombCamera: feature(tomb_level)
    TernScenarioState: feature(clock)
    TernTime: feature(clock)
    TernInput: feature(input)
    TombState: feature(tomb_level)
    TernFog: feature(scene)
    TombLara: feature(tomb_level)
    TernSky: feature(scene)
    TernAmbient: feature(scene)
  systems:
    scene/tree_transforms: {ran: 129161, spawns: 0}
    tomb_play/run_ambience: {ran: 129150, spawns: 0}
    scene/advance_animations: {ran: 129151, spawns: 0}
    scene/moved_roots: {ran: 129160, spawns: 0}
    input/input: {ran: 129145, spawns: 0}
    scene/attach_to_joints: {ran: 129153, spawns: 0}
    tomb_play/move_camera: {ran: 129149, spawns: 0}
    physics/move_characters: {ran: 129157, spawns: 0}
    physics/physics_sync: {ran: 129155, spawns: 0}
    scene/age_emitters: {ran: 129162, spawns: 0}
    physics/physics_refresh: {ran: 129143, spawns: 0}
    physics/physics_solve: {ran: 129156, spawns: 0}
    scene/new_roots: {ran: 129159, spawns: 0}
    tomb_lara_rules/move_lara: {ran: 129148, spawns: 0}
    tomb_play/step_things: {ran: 129147, spawns: 0}
    physics/follow_targets: {ran: 129158, spawns: 0}
  outside:
    state(physics): ""
    state(tomb level): ""
  absent: []
types:
  TombItem: [index, type, status, room, position, rotation, speed, fall_speed, airborne, animation, frame, state, goal, queued, health, timer, bits, reversed, spent, shade, hidden_meshes, touching, armed_meshes, stepped, gone, seen]
  TombStatus: []
  TombLength3: [x, y, z]
  TombLength: [value]
  TombAngle3: [x, y, z]
  TombAngle: [value]
  TombSpeed: [value]
  TombHealth: [value]
  TombTicks: [value]
  feature(tomb_level): []
  TombCamera: [eye, target, room, cut, mode, wish, shake, shot, used_spots, last_spot, named, look_at, looked_at, gaze, on_item, placed, steady_eye, steady_target, steady_room]
  TombCameraMode: []
  TombCameraWish: [mode, angle, elevation, distance, centered]
  TombShot: [spot, item, left, divisor, heavy]
  TombPlan: [level, moved, room, position, yaw]
  TombLevelName: [file, hash]
  TernAsset: [id]
  TernScenarioState: [running, next, pending]
  feature(clock): []
  TernTime: [tick, seconds, seed, dt]
  TernInput: [count, slots]
  TernActionSlot: [action, player, held, fleeting, state]
  TernAction: [value, down, pressed, released]
  feature(input): []
  TombState: [level, items, slots, patches, carried, lara, keys, last_keys, random, flipped, secrets, finished, time, flips, tracks, track, farewell, effect, effect_time, sink]
  TombSlot: [room, alternate]
  TombPatch: [item, room, x, z, rise, wall]
  TombLatch: [bits, spent]
  TernFog: [color, density, start, end, thickness, height]
  feature(scene): []
  TombLara: [medium, hands, air, turn_rate, move_angle, downhill, head, torso, old, leap, dive_count, dead_for, looking]
  TombMedium: []
  TombHands: []
  TernSky: [image, rotation, intensity, clouds, ground]
  TernAmbient: [sky, ground, intensity]
  state(physics): []
  state(tomb level): []
end: true
