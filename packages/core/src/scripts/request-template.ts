/** A place in a request that an argument fills. */
export interface ParameterPiece {
  readonly parameter: string;
  /** Set where the argument is a key or a password, which a dry run masks. */
  readonly secret?: true;
}

/** A place in a request that a variable fills. */
export interface VariablePiece {
  readonly variable: string;
  /** The value to use where the variable is not set. */
  readonly fallback?: string;
}

/** A text with places to fill. */
export type TextTemplate = readonly (string | ParameterPiece | VariablePiece)[];

/** A header, a query key or a form field. It is left out where an argument for it is not given. */
export interface FieldTemplate {
  readonly name: string;
  readonly value: TextTemplate;
  /** The value names a file, which is uploaded as such (`upload`) or sent as the field's text. */
  readonly file?: "upload" | "text";
  /** The media type of a part of a multipart form. */
  readonly type?: string;
  /** The name under which an upload is sent, where it is not the file's own. */
  readonly fileName?: string;
}

/** A JSON value with places to fill. */
export type JsonTemplate =
  | { readonly constant: unknown }
  | { readonly argument: string }
  | { readonly text: TextTemplate }
  /** A variable outside quotes, whose value must itself be JSON. */
  | { readonly json: VariablePiece }
  | { readonly items: readonly JsonTemplate[] }
  | { readonly members: readonly (readonly [string, JsonTemplate])[] };

export type BodyTemplate =
  | { readonly kind: "json"; readonly value: JsonTemplate }
  | { readonly kind: "form" | "multipart"; readonly fields: readonly FieldTemplate[] }
  | { readonly kind: "text"; readonly text: TextTemplate }
  /** The content of the file that `path` names. */
  | { readonly kind: "file"; readonly path: TextTemplate };

/** Where requests go, and what identifies the caller there. */
export interface Endpoint {
  /** The scheme and host, or a variable that holds them. No argument fills any of it. */
  readonly base: TextTemplate;
  /** Empty, or starting with `/`. Its fixed parts are already percent-encoded. */
  readonly path: TextTemplate;
  readonly query: readonly FieldTemplate[];
  readonly headers: readonly FieldTemplate[];
  /** `name:password`, for basic authentication. */
  readonly user?: TextTemplate;
}

/** The request that a `curl` example sends. */
export interface RequestTemplate extends Endpoint {
  readonly method: string;
  readonly body?: BodyTemplate;
  /** The values of the optional arguments that are sent even if they are not given. */
  readonly defaults?: Readonly<Record<string, unknown>>;
}

/** How an `http` tool is called: as one example, or as any request to one of the endpoints. */
export type RequestStart =
  | { readonly kind: "http"; readonly request: RequestTemplate }
  | { readonly kind: "http"; readonly endpoints: readonly Endpoint[] };
