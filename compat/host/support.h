// Most of the host's code is the same for every operator. The loader compiles that once, as
// export.cpp; any other program gets it inline, from the .cpp file that ends each header.
#ifndef ASCCPU_COMPAT_HOST_SUPPORT_H
#define ASCCPU_COMPAT_HOST_SUPPORT_H

#ifdef ASC_COMPAT_HOST_BUILD
#define ASC_COMPAT_SUPPORT
#else
#define ASC_COMPAT_SUPPORT inline
#endif

#endif
