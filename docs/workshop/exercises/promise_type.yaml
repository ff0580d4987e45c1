task: Write a promise type
number: 11
against: Misfire
written-as: own-type
sanitize: true
