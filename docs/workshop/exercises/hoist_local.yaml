task: Repair a machine that forgets a local
number: 4
against: Shake
written-as: state-machine
runs:
  - {}
  # At zero alone, an origin that is never assigned would pass. An effect of the catalog cannot
  # begin elsewhere, so this run is against the solution.
  - against: solution
    set: {transform.position: [2, 0, 0]}
    machine-fields: true
  - machine-fields: true
