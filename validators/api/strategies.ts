/** The strategies of every concept. */
export {};
