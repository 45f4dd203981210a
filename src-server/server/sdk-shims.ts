// The build puts this in place of the SDK's own shims, whose JSON Schema validator is a third of the
// code to load at start. The SDK uses it only for elicitation, which Gatefold does not offer.
export { default as process } from 'node:process';

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error('Gatefold is built without a JSON Schema validator.');
  }
}
