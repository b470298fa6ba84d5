/** The corrections that only warn. */
export {};
