// A node's state may be 'unknown', which is truthy. This finds code that uses such a value as a condition, where it would
// take a guess for a fact without saying so.
import ts from 'typescript';

const { fileNames, options } = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {}, ts.sys);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

const { AmpersandAmpersandToken: AND, BarBarToken: OR, ExclamationToken: NOT } = ts.SyntaxKind;
const TESTS = /^(filter|find|findLast|findIndex|findLastIndex|some|every)$/;

function mayBeUnknown(expression) {
  const type = checker.getTypeAtLocation(expression);
  const members = type.isUnion() ? type.types : [];
  return (
    members.some(({ value }) => value === 'unknown') && members.some(({ flags }) => flags & ts.TypeFlags.BooleanLiteral)
  );
}

/** Whether it is only the truth of the expression that counts. */
function isCondition(expression) {
  const { parent } = expression;
  if (ts.isParenthesizedExpression(parent)) return isCondition(parent);
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === NOT;
  if (ts.isBinaryExpression(parent)) return [AND, OR].includes(parent.operatorToken.kind);
  if (ts.isCallExpression(parent)) return parent.expression.getText() === 'Boolean';
  if (ts.isArrowFunction(parent)) return TESTS.test(parent.parent.expression?.name?.text ?? '');
  return parent.condition === expression || (ts.isIfStatement(parent) && parent.expression === expression);
}

function check(node) {
  if (
    (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) &&
    isCondition(node) &&
    mayBeUnknown(node)
  ) {
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    console.error(`${file.fileName}:${line + 1}: ${node.getText()} may be 'unknown'. Compare it with true or false.`);
    process.exitCode = 1;
  }
  ts.forEachChild(node, check);
}

for (const name of fileNames) check(program.getSourceFile(name));
