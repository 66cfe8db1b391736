// Lets a sweep judge the two parts of a complex result apart.
namespace hc {

HC_DEVICE float parts(const hipFloatComplex& z, float& imaginary) {
  imaginary = z.y;
  return z.x;
}

HC_DEVICE double parts(const hipDoubleComplex& z, double& imaginary) {
  imaginary = z.y;
  return z.x;
}

}  // namespace hc
