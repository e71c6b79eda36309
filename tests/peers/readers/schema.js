// schema.js SCHEMA FILE...: prints what is wrong with each file, and nothing if all are valid.
const fs = require("fs");
const Ajv = require("ajv");

const read = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const { $schema, ...schema } = read(process.argv[2]);
const validate = new Ajv({ strict: false }).compile(schema);
for (const file of process.argv.slice(3))
  if (!validate(read(file))) console.log(file, JSON.stringify(validate.errors));
