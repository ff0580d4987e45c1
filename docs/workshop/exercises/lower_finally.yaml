task: Lower try and finally
number: 12
against: Shield
written-as: state-machine
runs:
  - machine-fields: true
  # To stop a generator runs its destructors, which is what Dispose must do for finally blocks.
  - {variant: generator, stop-at: 2}
  - {variant: generator, stop-at: 3}
  - {variant: generator, stop-at: 4}
