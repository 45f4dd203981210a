// `npm start`: installs what is missing, builds, and opens the app.
import { build, root, run } from './setup/commands.js';
import { installDependencies } from './setup/dependencies.js';
import { installElectron } from './setup/electron.js';
import { hasDisplay, installSystemPackages, onDisplay, sandboxArguments } from './setup/system-packages.js';

installDependencies();
const electron = installElectron();
installSystemPackages(electron);
const sandbox = sandboxArguments(electron);
build();
console.log(hasDisplay ? 'Opening Gatefold.' : 'There is no display, so Gatefold opens unseen, under Xvfb.');
process.exitCode = run(onDisplay([electron.binary, ...sandbox, root, ...process.argv.slice(2)]));
