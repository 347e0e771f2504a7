import { takeTokenFromAddress } from "./token.js";

takeTokenFromAddress();
