// Remembers the window's place and size.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, screen } from 'electron';
import * as z from 'zod';

const placementSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximized: z.boolean(),
});

const file = () => join(app.getPath('userData'), 'window.json');

/** Undefined the first time. It is fitted to the nearest screen, as the one it was on may be gone. */
export function savedPlacement(): z.infer<typeof placementSchema> | undefined {
  try {
    const { bounds, maximized } = placementSchema.parse(JSON.parse(readFileSync(file(), 'utf8')));
    const area = screen.getDisplayMatching(bounds).workArea;
    const width = Math.min(bounds.width, area.width);
    const height = Math.min(bounds.height, area.height);
    const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
    const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
    return { bounds: { x, y, width, height }, maximized };
  } catch {
    return undefined;
  }
}

export function savePlacement(window: BrowserWindow): void {
  try {
    writeFileSync(
      file(),
      JSON.stringify({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }),
    );
  } catch {
    // A full disk must not keep the window from closing.
  }
}
