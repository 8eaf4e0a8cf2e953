/* Read before each C or C++ source, to let in code that was written for old judges.
   The dialects in c.rs define OLD_CODE and IMPLIED_HEADERS. */

/* The C library still has gets, but no longer declares it. */
#ifdef __cplusplus
extern "C"
#endif
char *gets(char *);

/* Newer compilers make errors of these warnings. Not every compiler knows each of them. */
#ifdef OLD_CODE
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic warning "-Wimplicit-int"
#pragma GCC diagnostic warning "-Wimplicit-function-declaration"
#pragma GCC diagnostic warning "-Wdeclaration-missing-parameter-type"
#pragma GCC diagnostic warning "-Wint-conversion"
#pragma GCC diagnostic warning "-Wincompatible-pointer-types"
#pragma GCC diagnostic warning "-Wreturn-mismatch"
#pragma GCC diagnostic warning "-Wreturn-type"
#pragma GCC diagnostic warning "-Wnarrowing"
#pragma GCC diagnostic warning "-Wregister"
#endif

/* Old libraries brought these in along with any other header. */
#ifdef IMPLIED_HEADERS
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if __cplusplus >= 201703L
#include <algorithm>
#include <limits>
#include <string>
#endif

/* Those headers take these names for functions, where programs want them for coordinates. */
#define y0 y0_
#define y1 y1_
#define yn yn_
#define j0 j0_
#define j1 j1_
#define jn jn_
#define index index_
#endif

#undef OLD_CODE
#undef IMPLIED_HEADERS
