export const INK_TABLE = /ink-table[\\/]dist[\\/]index\.js$/;

/** ink-table is CommonJS and requires Ink, which has top-level await and can only be imported. */
export function inkTableAsModule(source) {
  const body = source
    .replace('const react_1 = __importDefault(require("react"));', "import * as react_1 from 'react';")
    .replace('const ink_1 = require("ink");', "import * as ink_1 from 'ink';")
    .replace('const object_hash_1 = require("object-hash");', "import object_hash_1 from 'object-hash';");
  return `const exports = {};\n${body}\nexport default exports.default;`;
}
