version: 1
title: What coroutines compile to

# README.md has the schedule of each. The whole day takes every lesson and every exercise.
tracks:
  cpp:
    title: a half day for C++
    lessons:
      - 01-why-coroutines.md
      - 02-yield-to-wait.md
      - 03-enumerators.md
      - 04-lowering.md
      - 05-garbage.md
      - 06-generator.md
      - 07-frames.md
      - 08-promise-and-awaiter.md
      - 09-who-resumes.md
      - 10-stopping.md
      - 11-cost.md
      - 14-where-next.md
    exercises:
      - lower_counter
      - lower_fade
      - lower_time_warp
      - hoist_local
      - heartbeat_garbage
      - functor_to_generator
      - runner_steps_twice
      - dangling_reference
      - dangling_capture
      - next_frame_awaiter
      - promise_type
      - lower_finally
      - shrink_frame
      - generator_resume
  unity:
    title: a half day for Unity
    lessons:
      - 01-why-coroutines.md
      - 02-yield-to-wait.md
      - 03-enumerators.md
      - 04-lowering.md
      - 05-garbage.md
      - 10-stopping.md
      - 12-await.md
      - 13-coroutine-or-async.md
      - 14-where-next.md
    exercises:
      - move_next_by_hand
      - zero_garbage
      - stop_on_destroy
