import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv4, isIPv6 } from 'node:net';
import { asGatefoldError, GatefoldError, systemCode } from '../../contract/errors.ts';
import { httpLimits } from './limits.ts';

export interface Address {
  host: string;
  port: number;
  /** Paths of PEM files. */
  tlsCert?: string;
  tlsKey?: string;
}

const timeouts = {
  headersTimeout: httpLimits.headersMs,
  requestTimeout: httpLimits.bodyMs,
  connectionsCheckingInterval: 5000,
  // A client that reuses a socket just as we close it loses that call, so let the client close first.
  keepAliveTimeout: 2 * httpLimits.bodyMs,
};

const withoutBrackets = (host: string) => host.replace(/^\[(.*)]$/, '$1');
const isLoopback = (host: string) =>
  host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));

/** A server that does not listen yet, and the names by which it may be addressed. */
export async function prepareServer({ host, tlsCert, tlsKey }: Address) {
  if (tlsCert === undefined && tlsKey === undefined && isLoopback(withoutBrackets(host))) {
    return { server: createServer(timeouts), isOurName: (name: string) => isLoopback(withoutBrackets(name)) };
  }
  if (tlsCert === undefined || tlsKey === undefined) {
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      (tlsCert ?? tlsKey)
        ? 'TLS needs both --tls-cert and --tls-key.'
        : `--host ${host} needs --tls-cert and --tls-key: without them the token and your files would cross the network unencrypted.`,
    );
  }
  const [cert, key] = [readPem(tlsCert, '--tls-cert'), readPem(tlsKey, '--tls-key')];
  const https = await import('node:https');
  try {
    const certificate = new X509Certificate(cert);
    const isOurName = (bracketed: string) => {
      const name = withoutBrackets(bracketed);
      if (isLoopback(name)) return true;
      return Boolean(
        isIPv4(name) || isIPv6(name) ? certificate.checkIP(name) : name && certificate.checkHost(name),
      );
    };
    const server = https.createServer({ ...timeouts, cert, key, handshakeTimeout: httpLimits.headersMs });
    return { server, isOurName };
  } catch (error) {
    throw new GatefoldError(
      'INVALID_ARGUMENT',
      `--tls-cert and --tls-key must be a certificate and its key, in PEM form, with no passphrase. Cause: ${(error as Error).message}`,
    );
  }
}

function readPem(path: string, flag: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code } = asGatefoldError(error);
    throw new GatefoldError(code, `${flag} ${path} cannot be read (${systemCode(error)}).`);
  }
}

/** Returns the origin. A port in use keeps the system's code, by which the app tells it. */
export async function listen(server: Server, { host, port, tlsCert }: Address): Promise<string> {
  const name = withoutBrackets(host);
  server.maxConnections = httpLimits.sockets;
  try {
    await once(server.listen(port, name), 'listening');
  } catch (error) {
    const code = systemCode(error);
    if (code === 'EADDRINUSE') {
      const message = `Port ${port} is in use by another program. Choose another port, or close that program.`;
      throw Object.assign(new Error(message), { code });
    }
    if (code === 'EACCES') {
      throw new GatefoldError(
        'PERMISSION',
        `The system does not let Gatefold use port ${port}. Choose another.`,
      );
    }
    throw new GatefoldError(
      'IO',
      `Cannot listen on ${host}, port ${port} (${code}). Check that it is an address of this computer.`,
    );
  }
  const bound = (server.address() as AddressInfo).port;
  return `${tlsCert ? 'https' : 'http'}://${isIPv6(name) ? `[${name}]` : name}:${bound}`;
}
