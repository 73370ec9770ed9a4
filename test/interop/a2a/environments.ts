import { pythonWith } from '../support/tools.ts';

const SERVER = 'uvicorn==0.58.0';

/** Each gives the `bin` folder of a Python environment, installing it the first time. */
export const ENVIRONMENTS = {
  'a2a-sdk 1.4.1': () => pythonWith('a2a-1', ['a2a-sdk[http-server]==1.4.1', SERVER]),
  'a2a-sdk 0.3.26': () => pythonWith('a2a-0.3', ['a2a-sdk[http-server]==0.3.26', SERVER]),
  'a2a-sdk 0.2.16': () => pythonWith('a2a-0.2', ['a2a-sdk==0.2.16', SERVER]),
  'google-adk 2.17.1': () => pythonWith('adk', ['google-adk[a2a]==2.17.1', 'a2a-sdk[http-server]', SERVER]),
};
