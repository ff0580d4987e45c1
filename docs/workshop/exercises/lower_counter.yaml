task: Lower Counter by hand
number: 1
against: Counter
written-as: state-machine
machine-fields: true
