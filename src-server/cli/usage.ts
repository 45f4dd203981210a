export const usage = `Usage:
  gatefold serve [FOLDER...]   Serve the folders (default: MCP_ALLOWED_ROOT, MCP_SANDBOX, or the app's)
      --access read-only|notes|ask|auto    Default: auto; for notas, notes
      --toolset standard|notas
      --transport stdio|http               Default: stdio
      --port 8000  --host 127.0.0.1  --tls-cert FILE  --tls-key FILE
      --brake-files N  --brake-bytes N     How much may change unasked within an hour
      --dotenv FILE                        Read Gatefold's variables from a file
  gatefold log [--json] [--verify]
  gatefold undo CHANGE_ID [--on-conflict refuse|skip|overwrite]
  gatefold doctor
  gatefold token [--new]

Every command takes --home DIR (default: GATEFOLD_HOME, or ~/.gatefold).`;
