// Runs one statement in ClickHouse's engine and prints the result as lines of JSON.
// Arguments: the directory of the chdb module, and the statement.
const [directory, statement] = process.argv.slice(2);
process.stdout.write(require(directory).query(statement, 'JSONEachRow'));
