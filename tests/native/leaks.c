/* The controls of stepping.test.js: a library with the add-on's entry, and one operation for each kind of leak. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static volatile uint8_t table[256 * 64];

int32_t binary_curves_serve(uint8_t *buffer, size_t capacity, uint32_t operation) {
  uint64_t secret = buffer[0], other = 1000;
  volatile uint64_t in_memory = secret;
  (void)capacity;
  switch (operation) {
  case 1: /* Both ways are equally long, and touch no memory. */
    __asm__ volatile("test $1, %0; jz 1f; nop; jmp 2f; 1: nop; jmp 2f; 2:" : "+r"(secret));
    break;
  case 2: /* The register is harmless before and after, with no branch in between. */
    __asm__ volatile("add %1, %0; movb (%0), %%al; sub %1, %0" : : "r"(table), "r"(secret) : "rax");
    break;
  case 3:
    __asm__ volatile("prefetcht0 (%0,%1,8)" : : "r"(table), "r"(secret));
    break;
  case 4:
    __asm__ volatile("mov %0, %%rdi; mov %1, %%rcx; xor %%eax, %%eax; rep stosb"
                     : : "r"(table), "r"(secret) : "rax", "rcx", "rdi", "memory");
    break;
  case 5:
    __asm__ volatile("xor %%edx, %%edx; div %1" : "+a"(other) : "c"(secret) : "rdx");
    break;
  case 6:
    __asm__ volatile("xor %%edx, %%edx; divq %1" : "+a"(other) : "m"(in_memory) : "rdx");
    break;
  case 7: /* Needs AVX-512. */
    __asm__ volatile("kmovw %k1, %%k1; vmovdqu64 (%0), %%zmm0%{%%k1%}" : : "r"(table), "r"(secret) : "xmm0");
    break;
  case 8: {
    volatile uint8_t frame[512];
    frame[0] = buffer[0];
    (void)frame;
    break;
  }
  case 9:
    *(volatile uint8_t *)malloc(1) = buffer[0];
    break;
  case 10: /* Needs AVX-512. Only the last of the eight indices is secret. */
    __asm__ volatile("mov $0x80, %%eax; kmovw %%eax, %%k1; vpbroadcastq %1, %%zmm1%{%%k1%}%{z%};"
                     "kxnorw %%k0, %%k0, %%k1; vpgatherqq (%0,%%zmm1,8), %%zmm0%{%%k1%}"
                     : : "r"(table), "r"(secret) : "rax", "xmm0", "xmm1");
    break;
  default: /* No leak: the secret is only added to and moved conditionally. */
    __asm__ volatile("add %1, %0; test $1, %1; cmovz %1, %0" : "+r"(other) : "r"(secret));
  }
  in_memory = 0;
  return 0;
}
