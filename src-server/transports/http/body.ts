import type { IncomingMessage } from 'node:http';
import { isJsonContentType, PARSE_ERROR } from '@modelcontextprotocol/server';
import { limits } from '../../contract/limits.ts';
import { hasTooManyValues, parseMessage, tooLargeWords } from '../parse-message.ts';
import { Refusal } from './answers.ts';
import { httpLimits } from './limits.ts';

let arrivingBytes = 0;

const tooLarge = () => new Refusal(413, tooLargeWords);

export async function readJson(request: IncomingMessage): Promise<unknown> {
  if (!isJsonContentType(request.headers['content-type'])) {
    throw new Refusal(415, 'Send "Content-Type: application/json".');
  }
  if (Number(request.headers['content-length']) > limits.messageBytes) throw tooLarge();
  const bytes = await readBytes(request);
  if (hasTooManyValues(bytes)) throw tooLarge();
  try {
    return parseMessage(bytes);
  } catch {
    throw new Refusal(400, 'The body is not JSON in UTF-8.', { code: PARSE_ERROR });
  }
}

/** After a refusal the rest is discarded, not cut off: a client that is still sending would miss the answer. */
function readBytes(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (refusal?: Refusal) => {
      request.off('data', take).off('end', finish).off('close', cutOff);
      arrivingBytes -= size;
      if (refusal) reject(refusal);
      else resolve(Buffer.concat(chunks));
    };
    const cutOff = () => finish(new Refusal(400, 'The body was cut off.'));
    const take = (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      arrivingBytes += chunk.length;
      if (size > limits.messageBytes) finish(tooLarge());
      else if (arrivingBytes > httpLimits.arrivingBytes) {
        finish(new Refusal(503, 'Too many large messages are arriving at once. Try again shortly.'));
      }
    };
    request.on('data', take).on('end', finish).on('close', cutOff);
  });
}
