#!/usr/bin/env node
console.error('Usage: gatefold serve [FOLDER...]');
