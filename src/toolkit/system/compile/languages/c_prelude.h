/* Read before each C or C++ source, to let in code that was written for old judges.
   The dialects in c.rs define OLD_CODE and IMPLIED_HEADERS. */

/* The C library still has gets, but no longer declares it. */
#ifdef __cplusplus
extern "C"
#endif
char *gets(char *);

/* Clang makes errors of these warnings. GCC has -fpermissive for the same purpose. */
#if defined OLD_CODE && defined __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wimplicit-int"
#pragma clang diagnostic ignored "-Wimplicit-function-declaration"
#pragma clang diagnostic ignored "-Wint-conversion"
#pragma clang diagnostic ignored "-Wincompatible-pointer-types"
#pragma clang diagnostic ignored "-Wreturn-mismatch"
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wregister"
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
