// The secrets behind a link. It holds the hash of the host's public key for one table, so whoever
// has it can find that table and read what is said about it, but cannot pose as its host.

import { etc, schnorr } from "@noble/secp256k1";
import { recallOrKeep } from "../memory.js";

export const { bytesToHex: toHex, hexToBytes: fromHex } = etc;
const SECRET_DIGITS = 32;

export const hash = async (text) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));

// Where nothing can be stored, it lasts until the page is closed.
let seed;

// This browser's own secret for one purpose. It is the same after a kill, and tells nothing of the others.
export async function ownKey(purpose) {
  seed ??= recallOrKeep("seed", toHex(etc.randomBytes(32)));
  return hash(`${await seed} ${purpose}`);
}

const secretOf = async (publicKey) => toHex(await hash(publicKey)).slice(0, SECRET_DIGITS);
export const secretIn = (fragment) => new RegExp(`^#([0-9a-f]{${SECRET_DIGITS}})`).exec(fragment)?.[1];

// The link's secret for a table on this phone, and a way to sign as its host.
export async function hostKeys(table) {
  const key = await ownKey(`host ${table}`);
  const publicKey = toHex(schnorr.getPublicKey(key));
  const sign = async (text) => ({ publicKey, signature: toHex(await schnorr.signAsync(await hash(text), key)) });
  return { secret: await secretOf(publicKey), sign };
}

export async function isSignedByHost(secret, text, { publicKey, signature }) {
  const isHostsKey = (await secretOf(publicKey)) === secret;
  return isHostsKey && schnorr.verifyAsync(fromHex(signature), await hash(text), fromHex(publicKey));
}
